// The bar over a lesson, and the readouts and buttons under its scene.

import type { JSX } from "preact";
import type { Clock, Lesson } from "./model";
import { authored, CommandButton, Icon, Readouts, usePage } from "./widgets";

const timelineSteps = 100;
const icons = {
  restart: "M3 3h2v10H3zM13 3v10L5.5 8z",
  start: "M4 2.5v11L13 8z",
  stop: "M4 3h3v10H4zM9 3h3v10H9z",
  step: "M11 3h2v10h-2zM3 3v10l7.5-5z",
  slower: "M3 7h10v2H3z",
  faster: "M3 7h4V3h2v4h4v2H9v4H7V9H3z",
  theme: "M8 1a7 7 0 100 14A7 7 0 008 1zm0 1.5v11a5.5 5.5 0 010-11z",
};

/** Without a lesson it is seen only from the keyboard, as a way from the canvas to the lessons. */
export function Bar({ lesson }: { lesson: Lesson | null }): JSX.Element {
  const page = usePage();
  return (
    <>
      <button type="button" onClick={() => page.run("gallery")}>
        {page.say("Lessons")}
      </button>
      <h1 id="title" tabIndex={-1} {...authored(lesson?.textLanguage ?? "")}>
        {lesson && lesson.title !== "" ? lesson.title : "Carom"}
      </h1>
      {lesson && (
        <>
          {lesson.course && <span class="dim">{lesson.course.place}</span>}
          <span id="score" role="status">
            {lesson.score}
          </span>
          <CommandButton id="theme" icon={<Icon path={icons.theme} />} />
          {page.command("simple-view").isEnabled && (
            <button type="button" onClick={() => page.run("simple-view")}>
              {page.say("Workbench")}
            </button>
          )}
        </>
      )}
    </>
  );
}

function Transport({ clock }: { clock: Clock }): JSX.Element {
  const page = usePage();
  const { isRunning, first, last } = clock;
  const toggle = page.command(isRunning ? "stop" : "start");
  const stepSeconds = (last - first) / timelineSteps;
  return (
    <div id="transport" class="row" dir="ltr">
      <CommandButton id="restart" icon={<Icon path={icons.restart} />} />
      <button
        type="button"
        class="lit toggle"
        aria-disabled={!toggle.isEnabled}
        onClick={() => page.run("pause")}
      >
        <Icon path={isRunning ? icons.stop : icons.start} />
        {toggle.label}
      </button>
      <CommandButton id="step" icon={<Icon path={icons.step} />} />
      <input
        type="range"
        max={timelineSteps}
        value={Math.round((clock.time - first) / stepSeconds)}
        aria-label={page.say("Time")}
        aria-valuetext={clock.text}
        disabled={!page.command("step").isEnabled}
        onInput={(event) => page.seek(first + event.currentTarget.valueAsNumber * stepSeconds)}
      />
      <b aria-hidden="true">{clock.text}</b>
      <span class="row speed">
        <CommandButton id="slower" icon={<Icon path={icons.slower} />} />
        <output aria-label={page.say("Playback")}>{clock.speed}</output>
        <CommandButton id="faster" icon={<Icon path={icons.faster} />} />
      </span>
    </div>
  );
}

export function Controls({ lesson }: { lesson: Lesson }): JSX.Element {
  const { clock } = lesson;
  return (
    <>
      <Transport clock={clock} />
      <Readouts readouts={lesson.readouts} />
      <p class="refused" role="status">
        {clock.status}
      </p>
      <p id="result" class="unseen" role="status">
        {clock.result}
      </p>
    </>
  );
}
