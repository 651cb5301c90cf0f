/** The models listen at this rate, and turn-taking counts time in blocks of this many samples. */
export const RATE = 16_000;
export const BLOCK = 320;
