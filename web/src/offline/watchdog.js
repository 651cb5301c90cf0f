// Part of the page itself, so that it can speak up when the page's own script never arrives.
{
  const script = () => document.querySelector("script[type=module]").src;
  const again = () =>
    fetch(script(), { cache: "no-cache" }).then(
      (response) => response.ok && !document.body.dataset.begun && location.reload(),
      () => {},
    );
  const stopped = () => {
    if (document.body.dataset.begun || document.body.dataset.stage === "stuck") return;
    document.body.dataset.stage = "stuck";
    document.getElementById("stage").replaceChildren();
    const problem = document.getElementById("problem");
    problem.append(document.getElementById("problem-download-broken").content.cloneNode(true));
    problem.querySelector("button").onclick = again;
    setInterval(() => document.body.dataset.begun || again(), 5000);
  };
  const failed = ({ target }) => {
    if (target.type === "module") stopped();
    if (target.rel === "stylesheet") setTimeout(() => target.replaceWith(target.cloneNode()), 2000);
  };
  addEventListener("error", failed, true);
  setTimeout(stopped, 20_000);
}
