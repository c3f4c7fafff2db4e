// A lesson's text, sliders and questions.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Lesson, Slider } from "./model";
import { QuestionView } from "./question";
import { Tools } from "./tools";
import { authored, CommandButton, NumberField, Readouts, stepsOf, usePage, Words } from "./widgets";

const sliderSteps = 1000;

function SliderView({ slider }: { slider: Slider }): JSX.Element {
  const page = usePage();
  const isDragging = useRef(false);
  const { index, label, number, unit, share } = slider;
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = stepsOf(event.key);
    if (steps === undefined || event.altKey) return;
    event.preventDefault();
    page.stepSlider(index, steps);
  };
  return (
    <div class="slider">
      <div class="row">
        <span class="grow" aria-hidden="true">
          <bdi>{label}</bdi>
        </span>
        <NumberField
          label={unit === "" ? label : `${label} (${unit})`}
          value={number}
          onEnter={(typed) => page.typeSlider(index, typed)}
        />
        <bdi class="unit" aria-hidden="true">
          {unit}
        </bdi>
      </div>
      {share !== null && (
        <input
          type="range"
          dir="ltr"
          max={sliderSteps}
          value={Math.round(share * sliderSteps)}
          aria-label={label}
          aria-valuetext={`${number} ${unit}`.trim()}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            page.dragSlider(
              index,
              event.currentTarget.valueAsNumber / sliderSteps,
              isDragging.current,
            );
            isDragging.current = true;
          }}
          onChange={() => (isDragging.current = false)}
        />
      )}
    </div>
  );
}

function Questions({ lesson, trouble }: { lesson: Lesson; trouble: string }): JSX.Element {
  const page = usePage();
  const { course } = lesson;
  return (
    <>
      <h2>{page.say("Questions")}</h2>
      <p class="wrong" role="alert">
        {trouble}
      </p>
      <p class="refused" role="status">
        {lesson.advice}
      </p>
      {lesson.questions.map((question, index) => (
        <QuestionView question={question} index={index} language={lesson.textLanguage} />
      ))}
      <div class="row wraps">
        {page.command("start-over").isEnabled && <CommandButton id="start-over" />}
        {course && (
          <>
            <button type="button" onClick={() => page.openCard(course.next)}>
              {page.say("Next lesson")}
            </button>
            <span class="dim">
              {page.say("All lessons")} · {course.score}
            </span>
          </>
        )}
      </div>
    </>
  );
}

/** `trouble` says why answers are not being kept, if they are not. */
export function Sheet({ lesson, trouble }: { lesson: Lesson; trouble: string }): JSX.Element {
  const page = usePage();
  return (
    <section id="sheet" aria-label={page.say("Lesson")}>
      {lesson.paragraphs.map((prose) => (
        <p {...authored(lesson.textLanguage)}>
          <Words prose={prose} />
        </p>
      ))}
      <Readouts readouts={lesson.givens} />
      {lesson.sliders.map((slider) => (
        <SliderView slider={slider} />
      ))}
      {lesson.sliders.length > 0 && <CommandButton id="reset" />}
      {lesson.questions.length > 0 && <Questions lesson={lesson} trouble={trouble} />}
      <Tools lesson={lesson} />
    </section>
  );
}
