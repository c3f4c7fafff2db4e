// What is folded away under a lesson: the scene in words, the energy, instruments and the view.

import type { JSX } from "preact";
import type { Instrument, Lesson } from "./model";
import { CommandButton, DataTable, Fold, NumberField, Readouts, usePage } from "./widgets";

const cameraCommands = [
  "camera-in",
  "camera-out",
  "camera-left",
  "camera-right",
  "camera-up",
  "camera-down",
  "camera-frame",
  "camera-home",
  "frame-box",
  "frame-centre",
  "slower",
  "faster",
];

function InstrumentView({
  instrument,
  index,
}: {
  instrument: Instrument;
  index: number;
}): JSX.Element {
  const page = usePage();
  return (
    <fieldset>
      <legend>{instrument.label}</legend>
      {instrument.points.map((coordinates, point) => (
        <div class="row">
          <span class="grow" aria-hidden="true">
            {page.say("Point")} {point + 1}
          </span>
          {coordinates.map((value, axis) => (
            <NumberField
              label={`${page.say("Point")} ${point + 1}, ${"xyz".charAt(axis)} (m)`}
              value={value}
              onEnter={(typed) => page.placePoint(index, point, axis, typed)}
            />
          ))}
        </div>
      ))}
      <div class="row">
        <output class="grow">{instrument.reading}</output>
        <button type="button" onClick={() => page.removeInstrument(index)}>
          {page.say("Put away")}
        </button>
      </div>
    </fieldset>
  );
}

function Instruments({ lesson }: { lesson: Lesson }): JSX.Element {
  const page = usePage();
  const { stopwatch } = lesson;
  return (
    <>
      <div class="row wraps">
        {["place-ruler", "place-protractor", "stopwatch", "normal-modes"].map((id) => (
          <CommandButton id={id} />
        ))}
      </div>
      {stopwatch && (
        <fieldset>
          <legend>{page.say("Stopwatch")}</legend>
          <div class="row">
            <output class="grow" aria-live={stopwatch.isTiming ? "off" : "polite"}>
              {stopwatch.reading}
            </output>
            <button type="button" onClick={() => page.pressStopwatch()}>
              {stopwatch.isTiming ? page.say("Stop") : page.say("Start")}
            </button>
          </div>
        </fieldset>
      )}
      {lesson.instruments.map((instrument, index) => (
        <InstrumentView instrument={instrument} index={index} />
      ))}
    </>
  );
}

export function Tools({ lesson }: { lesson: Lesson }): JSX.Element {
  const page = usePage();
  return (
    <div class="tools">
      <Fold title={page.say("What the scene holds")}>
        <p>{lesson.summary}</p>
        <DataTable table={lesson.objects} label={page.say("What the scene holds")} />
      </Fold>
      {lesson.ledger.length > 0 && (
        <Fold title={page.say("Energy")}>
          <Readouts readouts={lesson.ledger} />
        </Fold>
      )}
      <Fold title={page.say("Instruments")}>
        <Instruments lesson={lesson} />
      </Fold>
      {lesson.switches.length > 0 && (
        <Fold title={page.say("Show")}>
          {lesson.switches.map(({ pointer, label, isOn }) => (
            <label class="choice">
              <input
                type="checkbox"
                checked={isOn}
                onChange={(event) => page.setSwitch(pointer, event.currentTarget.checked)}
              />
              {label}
            </label>
          ))}
        </Fold>
      )}
      <Fold title={page.say("Camera")}>
        <div class="row wraps">
          {cameraCommands.map((id) => (
            <CommandButton id={id} />
          ))}
        </div>
      </Fold>
      {page.language() !== "en" && (
        <p class="dim small">{page.say("Carom's own words here are model-translated.")}</p>
      )}
    </div>
  );
}
