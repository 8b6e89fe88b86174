import type { Scan } from "@tollbook/core";

/** Above this, what a buffer costs to send and to hold is small beside its bytes. */
const SMALL_BODY_BYTES = 4096;

/** Moves the small batches of some scans into one buffer. */
export function gather(scans: readonly Scan[]): void {
  const batches = scans.flatMap((scan) => scan.batches).filter(({ body }) => body.length <= SMALL_BODY_BYTES);
  // Links come first, since they must be aligned.
  let bodyAt = batches.reduce((sum, { links }) => sum + links.byteLength, 0);
  let linksAt = 0;
  const buffer = new ArrayBuffer(batches.reduce((sum, { body }) => sum + body.length, bodyAt));
  for (const batch of batches) {
    const { links, body } = batch;
    batch.links = new Float64Array(buffer, linksAt, links.length);
    batch.links.set(links);
    batch.body = new Uint8Array(buffer, bodyAt, body.length);
    batch.body.set(body);
    linksAt += links.byteLength;
    bodyAt += body.length;
  }
}
