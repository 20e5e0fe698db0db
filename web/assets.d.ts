// What the bundler makes of imports that are not TypeScript.

declare module "*.wasm.xz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.woff2" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.bundle.txt" {
  const source: string;
  export default source;
}

declare module "*/engine.cjs" {
  export default function createModule<Instance>(options: object): Promise<Instance>;
}
