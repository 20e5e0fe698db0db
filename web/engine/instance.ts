import type { Failure } from "./errors.js";
import createModule from "./generated/engine.cjs";

export type Outcome = { result: unknown } | { error: Failure };

/** The embind exports of wasm/module.cpp. */
export interface Instance {
  call(name: string, input: unknown): Outcome;
  calls(): string[];
  simd(): string;
  HEAPU8: Uint8Array;
}

export function instantiate(module: WebAssembly.Module): Promise<Instance> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
      WebAssembly.instantiate(module, imports).then(receive, reject);
      return {};
    };
    createModule<Instance>({ instantiateWasm }).then(resolve, reject);
  });
}
