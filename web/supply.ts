/** The heavy parts of the script. */
export interface Payload {
  packedEngine: Uint8Array<ArrayBuffer>;
  /** The whole script, for saving a figure as a page. */
  source(): string;
}

/** Where the full script leaves its payload for a lighter one on the same page. */
export const PAYLOAD = Symbol.for("posterior-lab/payload");

/** How this copy of the script gets its payload. The entry point fills it in. */
export const supply: { payload(): Promise<Payload>; packedStarter?: Uint8Array<ArrayBuffer> } = {
  payload: () => Promise.reject(new Error("The script has not started.")),
};
