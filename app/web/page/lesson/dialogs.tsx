// The gallery, and what a first visit offers.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Page } from "../engine";
import type { Card } from "./model";
import { authored, usePage, Words } from "./widgets";

const thumbnailWidth = 400;
const thumbnailHeight = 240;

interface Closing {
  onClose: () => void;
}

/** Closing it by its own method gives the focus back to where that was. */
function Modal(
  props: Closing & { id: string; title: string; children: ComponentChildren },
): JSX.Element {
  const page = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      id={props.id}
      ref={dialog}
      aria-labelledby={`${props.id}-title`}
      onClose={props.onClose}
    >
      <div class="row top">
        <h2 id={`${props.id}-title`} class="grow">
          {props.title}
        </h2>
        <button type="button" onClick={close}>
          {page.say("Close")}
        </button>
      </div>
      {props.children}
    </dialog>
  );
}

function close(event: JSX.TargetedEvent<HTMLElement>): void {
  event.currentTarget.closest("dialog")?.close();
}

/** Draws the thumbnails that come into view, one to a frame, until its signal is aborted. */
function thumbnailPainter(page: Page, signal: AbortSignal): IntersectionObserver {
  const waiting = new Set<HTMLCanvasElement>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries)
      if (target instanceof HTMLCanvasElement && isIntersecting) waiting.add(target);
      else waiting.delete(target as HTMLCanvasElement);
  });
  const paintNext = () => {
    if (signal.aborted) return observer.disconnect();
    const [canvas] = waiting;
    if (canvas) {
      waiting.delete(canvas);
      observer.unobserve(canvas);
      const pixels = page.thumbnail(Number(canvas.dataset.card), canvas.width, canvas.height);
      canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
    }
    requestAnimationFrame(paintNext);
  };
  paintNext();
  return observer;
}

function CardView({ card, index }: { card: Card; index: number }): JSX.Element {
  const page = usePage();
  const open = (event: JSX.TargetedEvent<HTMLElement>) => {
    close(event);
    page.openCard(index);
  };
  return (
    <li {...authored(card.textLanguage)}>
      <canvas
        width={thumbnailWidth}
        height={thumbnailHeight}
        data-card={index}
        aria-hidden="true"
      />
      <button type="button" aria-describedby={`card-${index}`} onClick={open}>
        {card.title}
      </button>
      <p id={`card-${index}`} class="dim small">
        {card.score !== "" && (
          <b lang={page.language()}>
            {card.score}
            <br />
          </b>
        )}
        <Words prose={card.description} />
      </p>
    </li>
  );
}

function Cards(): JSX.Element {
  const page = usePage();
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const ending = new AbortController();
    const painter = thumbnailPainter(page, ending.signal);
    holder.current?.querySelectorAll("canvas").forEach((canvas) => painter.observe(canvas));
    return () => ending.abort();
  }, [page]);
  const cards = page.cards();
  return (
    <div ref={holder}>
      {[...new Set(cards.map(({ heading }) => heading))].map((heading) => (
        <>
          <h3>{heading}</h3>
          <ul>
            {cards.map(
              (card, index) => card.heading === heading && <CardView card={card} index={index} />,
            )}
          </ul>
        </>
      ))}
    </div>
  );
}

export function Gallery({ onClose }: Closing): JSX.Element {
  const page = usePage();
  const cards = useMemo(() => <Cards />, []);
  return (
    <Modal id="gallery" title={page.say("Lessons")} onClose={onClose}>
      {cards}
    </Modal>
  );
}

export function Welcome({ onClose }: Closing): JSX.Element {
  const page = usePage();
  const ways = [
    [
      page.say("Lessons"),
      page.say("Experiments with sliders, graphs and questions."),
      () => page.run("gallery"),
    ],
    [
      page.say("Labs"),
      page.say("Five classic assignments in graphics and physics."),
      () => undefined,
    ],
    [page.say("Empty Sandbox"), page.say("Build a scene of your own."), () => page.newSandbox()],
  ] as const;
  return (
    <Modal id="welcome" title={page.say("Welcome to Carom")} onClose={onClose}>
      {ways.map(([name, help, go], index) => (
        <>
          <button
            type="button"
            class={index === 0 ? "lit" : undefined}
            autofocus={index === 0}
            aria-describedby={`way-${index}`}
            onClick={(event) => (close(event), go())}
          >
            {name}
          </button>
          <p id={`way-${index}`} class="dim">
            {help}
          </p>
        </>
      ))}
    </Modal>
  );
}
