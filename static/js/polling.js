// One request for what is new, which is how a page with no socket keeps up.
import { parse } from "./dom.js";
import { request } from "./seat.js";

const SILENCE_MS = 10_000;

/**
 * Gives `{ html, hashes }`, `{ mustReload }` or `{ hasNoSeat }`; or null if Checkroom was not heard.
 * A tunnel that is down, or a hotel's sign-in page, answers too, so a status alone proves nothing.
 */
export async function poll(url, stopper) {
  let timer;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), SILENCE_MS);
  };
  try {
    expectMore();
    const reply = await request(url, { signal: stopper.signal });
    if (!reply) return null;
    if (reply.status === 205) return { mustReload: true };
    const html = await textOf(reply, expectMore);
    const hashes = reply.headers.get("Panel-Hashes");
    if (hashes !== null) return { html, hashes };
    const isOurPage = parse(html).some((element) => element.matches("meta[name=htmx-config]"));
    return isOurPage && [403, 404].includes(reply.status) ? { hasNoSeat: true } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Piece by piece, so that a long answer may take as long as it keeps coming. */
async function textOf(reply, onPiece) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (true) {
    const { value, done } = await reader.read();
    if (done) return text;
    text += value;
    onPiece();
  }
}
