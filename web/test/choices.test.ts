import assert from "node:assert/strict";
import { test } from "node:test";
import { agreeing, requested } from "../src/page/choices.ts";

test("the page's choices are laid over the address, which never names a child", () => {
  const address = { game: "airport", rules: "team", seed: "4", warm_up: "Ana" };
  assert.deepEqual(requested(address, { game: "pigeon", rules: "" }), {
    game: "pigeon",
    seed: "4",
  });
  assert.equal(requested({ minutes: "5" }, { minutes: "trip 60" }).trip, "60");
  assert.deepEqual(requested({ trip: "60" }, { minutes: "" }), {});
});

test("the latest tap wins when there is no such chase", () => {
  const chosen = { game: "airport", rules: "chase" };
  assert.deepEqual(agreeing(chosen, "rules"), { game: "pigeon", rules: "chase" });
  assert.deepEqual(agreeing(chosen, "game"), { game: "airport", rules: "" });
});
