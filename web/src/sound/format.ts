/** The models listen at this rate, and turn-taking counts time in blocks of this many samples. */
export const RATE = 16_000;
export const BLOCK = 320;

/** Whether the site carries the host's own voice. If not, the phone's speaks. */
export const RECORDED: boolean = import.meta.env?.RECORDED ?? false;

/** The speed setting, as a multiple of the usual speed. */
export const pace = (speed: number) => 1.1 ** (speed - 4);

/** Where the page keeps "phone" or "car". */
export const WHICH_MICROPHONE = "voice-game microphone";
