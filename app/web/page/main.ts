// Runs before the engine has arrived: shows its progress, and then starts it.

import { createApi } from "./api";
import { createContext } from "./display";
import { progress, showEnding } from "./elements";
import { startEngine } from "./engine";
import { Files } from "./files";
import { Session } from "./session";

class Refusal extends Error {}

/** Takes the engine's pieces as the page arrives. */
async function receivePieces(): Promise<string[]> {
  const pieces: string[] = [];
  Object.assign(window, { caromPiece: (piece: string) => (progress.value = pieces.push(piece)) });
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  if (pieces.length < progress.max || !document.getElementById("licences"))
    throw new Refusal("This page is cut short. Reload it, or ask for a new copy.");
  return pieces;
}

/** The page as it came, to put another scene in. A file on disk cannot fetch itself. */
function pristineMarkup(): string {
  progress.value = 0;
  const markup = `<!doctype html>\n${document.documentElement.outerHTML}`;
  progress.value = progress.max;
  return markup;
}

async function start(): Promise<Session> {
  const pieces = await receivePieces();
  const markup = pristineMarkup();
  if (!createContext())
    throw new Refusal(
      "Carom draws with WebGL 2, which this browser lacks or has turned off. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
    );
  const engine = await startEngine(pieces);
  const files = new Files(engine.FS);
  await files.restore();
  return new Session(engine, files, markup);
}

function explain(error: unknown): void {
  const advice =
    "The page is damaged, or the browser is older than Chrome 95, Firefox 113 or Safari 16.4.";
  showEnding(
    "Carom cannot start",
    error instanceof Refusal ? error.message : `${advice}\n${String(error)}`,
  );
}

function main(): void {
  let session: Session | undefined;
  const ready = start().then((started) => void (session = started));
  ready.catch(explain);
  const page = () => {
    if (!session) throw new Error("Carom has not started; wait for carom.ready");
    return session.page;
  };
  Object.assign(window, { carom: createApi(ready, page) });
}

main();
