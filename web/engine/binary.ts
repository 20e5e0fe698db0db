/**
 * The WebAssembly travels inside the script, so no host can lose it or send it under the wrong
 * type. Packed before it is encoded, it costs no more to download than a separate file.
 */
export async function unpacked(packed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
