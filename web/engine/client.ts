import { supply } from "../supply.js";
import { ConvergenceError, errorFrom } from "./errors.js";
import type { Calls, CoinFigureInput } from "./generated/calls.js";
import { startThread, type Thread } from "./thread.js";

/** The engine's calls, answered later. */
export type AsyncLab = {
  [Name in keyof Calls]: (input: Parameters<Calls[Name]>[0]) => Promise<ReturnType<Calls[Name]>>;
};

export function labOver(call: (name: string, input: unknown) => Promise<unknown>): AsyncLab {
  return new Proxy({} as AsyncLab, { get: (_, name: string) => (input: unknown) => call(name, input) });
}

/** A queue of calls to one thread, which is replaced if it dies. */
class Lane {
  private thread: Thread | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly packed = async () => (await supply.payload()).packedEngine) {}

  /** Aborting `signal` gives up the call, and stops it if it is running. */
  call(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    const result = this.queue.then(() => this.run(name, input, signal));
    this.queue = result.catch(() => {});
    return result;
  }

  private async run(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    for (let attempt = 0; attempt < 2; attempt++) {
      this.thread ??= await startThread(await this.packed());
      const { thread } = this;
      signal?.throwIfAborted();
      signal?.addEventListener("abort", thread.stop);
      const reply = await thread.run(name, input);
      signal?.removeEventListener("abort", thread.stop);
      if ("error" in reply) throw errorFrom(reply.error);
      if ("result" in reply) return reply.result;
      thread.stop();
      this.thread = undefined;
      signal?.throwIfAborted();
    }
    throw new ConvergenceError("The engine stopped on this problem, probably for lack of memory. Try a smaller one.");
  }
}

// Every figure on a page shares these. Work that takes seconds has its own, so it holds up no drag.
const [quick, heavy] = [new Lane(), new Lane()];
const starter = new Lane(async () => supply.packedStarter ?? new Uint8Array());

export function laneFor(name: string, input: unknown, isHeavy = false): Lane {
  if (name === "coinFigure" && supply.packedStarter && "alpha" in (input as CoinFigureInput).prior) return starter;
  return isHeavy ? heavy : quick;
}

export const lab = labOver((name, input) => laneFor(name, input).call(name, input));
