// Lays the student's view out around the canvas, and looks after the focus.

import { type ComponentChildren, Fragment, render } from "preact";
import { bar, controls, dialogs, isFramed, rest, view } from "../elements";
import type { HostScreen, Page } from "../engine";
import type { StudentRecord } from "../records";
import { Bar, Controls } from "./bars";
import { Gallery, Welcome } from "./dialogs";
import { Graphs } from "./graphs";
import type { Lesson } from "./model";
import { Sheet } from "./sheet";
import { PageContext } from "./widgets";

/** While a scene runs, its graphs are drawn again this often. */
const graphMilliseconds = 100;

function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class StudentView {
  private screen: HostScreen | undefined;
  /** Of the lesson on screen, or "" for none. Undefined before the first frame. */
  private opening: string | undefined;
  /** What had the focus when the workbench opened a dialog in the canvas. */
  private asker: Element | null = null;
  private graphs: { time: number; drawn: ComponentChildren } = { time: 0, drawn: null };

  constructor(
    private readonly page: Page,
    private readonly record: StudentRecord,
  ) {}

  /** From the next update. */
  show(screen: HostScreen | undefined): void {
    this.screen = screen;
  }

  update(): void {
    const { page } = this;
    const lesson = page.lesson();
    const root = document.documentElement;
    setAttribute(root, "lang", page.language());
    setAttribute(root, "dir", page.isRightToLeft() ? "rtl" : "ltr");
    setAttribute(view, "aria-label", lesson?.summary ?? "Carom, a simulation workbench");
    root.classList.toggle("light", page.isLight());
    root.classList.toggle("lesson", lesson !== null && !page.isAsking());
    this.put(bar, <Bar lesson={lesson} />);
    this.put(controls, lesson && <Controls lesson={lesson} />);
    this.put(
      rest,
      lesson && (
        <Fragment key={lesson.opening}>
          <Sheet lesson={lesson} trouble={page.say(this.record.trouble)} />
          {this.graphsOf(lesson)}
        </Fragment>
      ),
    );
    this.put(dialogs, this.dialog());
    this.moveFocus(lesson);
  }

  private put(place: HTMLElement, contents: ComponentChildren): void {
    render(<PageContext.Provider value={this.page}>{contents}</PageContext.Provider>, place);
  }

  /** Preact leaves alone an element that it has been given before. */
  private graphsOf(lesson: Lesson): ComponentChildren {
    const time = performance.now();
    if (
      !lesson.clock.isRunning ||
      time - this.graphs.time > graphMilliseconds ||
      lesson.opening !== this.opening
    )
      this.graphs = { time, drawn: <Graphs count={lesson.graphCount} /> };
    return this.graphs.drawn;
  }

  private dialog(): ComponentChildren {
    const { screen } = this;
    const onClose = () => {
      if (this.screen === screen) this.screen = undefined;
      this.put(dialogs, this.dialog());
      if (this.opening === "") view.focus(); // the workbench's keys work at once
    };
    if (screen === "gallery") return <Gallery onClose={onClose} />;
    return screen === "welcome" && <Welcome onClose={onClose} />;
  }

  /** A page in a frame does not take the focus from the one around it. */
  private moveFocus(lesson: Lesson | null): void {
    const opening = lesson?.opening ?? "";
    const hasChanged = opening !== this.opening;
    this.opening = opening;
    if (hasChanged) rest.scrollTop = 0;
    if (isFramed && !document.hasFocus()) return;
    if (hasChanged) (lesson ? document.getElementById("title") : view)?.focus();
    if (this.page.isAsking() === (this.asker !== null)) return;
    if (this.asker instanceof HTMLElement) this.asker.focus();
    this.asker = this.page.isAsking() ? document.activeElement : null;
    if (this.asker) view.focus();
  }
}
