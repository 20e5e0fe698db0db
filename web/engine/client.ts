import { ConvergenceError, errorFrom } from "./errors.js";
import type { Calls } from "./generated/calls.js";
import { startThread, type Thread } from "./thread.js";

/** The engine's calls, answered later. */
export type AsyncLab = {
  [Name in keyof Calls]: (input: Parameters<Calls[Name]>[0]) => Promise<ReturnType<Calls[Name]>>;
};

export function labOver(call: (name: string, input: unknown) => Promise<unknown>): AsyncLab {
  return new Proxy({} as AsyncLab, { get: (_, name: string) => (input: unknown) => call(name, input) });
}

/** A queue of calls to one thread, which is replaced if it dies. */
export class Lane {
  private thread: Promise<Thread> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** Aborting `signal` gives up the call, and stops it if it is running. */
  call(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    const result = this.queue.then(() => this.run(name, input, signal));
    this.queue = result.catch(() => {});
    return result;
  }

  private async run(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    for (let attempt = 0; attempt < 2; attempt++) {
      this.thread ??= startThread();
      const thread = await this.thread;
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

/** Every figure on a page shares these. Work that takes seconds has its own, so it holds up no drag. */
export const lanes = { quick: new Lane(), heavy: new Lane() };

export const lab = labOver((name, input) => lanes.quick.call(name, input));
