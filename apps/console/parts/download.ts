/** Saves to a file. A plain link could not carry the token. */
export async function download(name: string, content: string | ReadableStream<Uint8Array>): Promise<void> {
  const href = URL.createObjectURL(await new Response(content).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
