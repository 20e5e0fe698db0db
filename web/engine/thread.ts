import { unpacked } from "./binary.js";
import workerSource from "./generated/worker.bundle.txt";
import { instantiate } from "./instance.js";
import type { Reply, Request } from "./worker.js";

/** Somewhere that runs one call at a time. */
export interface Thread {
  run(name: string, input: unknown): Promise<Reply>;
  /** Ends the thread, and with it the call that is running, where that is possible. */
  stop(): void;
}

/** Far beyond any call's work budget: a worker this silent has been killed. */
const SILENCE_MS = 90_000;
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** Unpacking holds up the page for several frames, and a thread is started anew for each call that is stopped. */
const binaries = new WeakMap<Uint8Array, Uint8Array<ArrayBuffer>>();

async function inWorker(bytes: Uint8Array<ArrayBuffer>): Promise<Thread> {
  // A classic worker from a Blob is the one kind that starts from a file, a sandbox or another origin.
  const address = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  const worker = new Worker(address);
  let settle: (reply: Reply) => void = () => {};
  worker.onmessage = ({ data }) => settle(data);
  worker.onerror = (event) => {
    event.preventDefault();
    settle({ crashed: event.message || "the worker was refused" });
  };
  const send = (request: Request) =>
    new Promise<Reply>((resolve) => {
      const watchdog = setTimeout(() => resolve({ crashed: "no answer" }), SILENCE_MS);
      settle = (reply) => {
        clearTimeout(watchdog);
        resolve(reply);
      };
      worker.postMessage(request);
    });
  const stop = () => {
    worker.terminate();
    settle({ crashed: "stopped" });
  };

  const greeting = await send({ bytes });
  URL.revokeObjectURL(address);
  if (!("crashed" in greeting)) return { run: (name, input) => send({ name, input }), stop };
  stop();
  throw new Error(greeting.crashed);
}

async function onMainThread(bytes: Uint8Array<ArrayBuffer>): Promise<Thread> {
  const instance = await instantiate(await WebAssembly.compile(bytes));
  const run = async (name: string, input: unknown): Promise<Reply> => {
    try {
      return instance.call(name, input);
    } catch (error) {
      return { crashed: String(error) };
    }
  };
  return { run, stop: () => {} };
}

function whyBlocked(error: unknown): string {
  if (typeof WebAssembly === "undefined") {
    return "This figure needs WebAssembly, which is switched off in this browser. Allow it for this site, or leave Lockdown or enhanced-security mode.";
  }
  return /security policy|csp|unsafe-eval/i.test(String(error))
    ? "This page’s Content Security Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src, or embed the figure in an iframe."
    : "This browser cannot run the figure’s WebAssembly. It needs Chrome 123, Firefox 125 or Safari 17.5, or later.";
}

export async function startThread(packed: Uint8Array<ArrayBuffer>): Promise<Thread> {
  try {
    // The unpacker is WebAssembly too, and its stream would hide why that failed.
    await WebAssembly.compile(EMPTY_MODULE);
    const binary = binaries.get(packed) ?? (await unpacked(packed));
    binaries.set(packed, binary);
    return await inWorker(binary).catch(() => onMainThread(binary));
  } catch (error) {
    throw new Error(whyBlocked(error), { cause: error });
  }
}
