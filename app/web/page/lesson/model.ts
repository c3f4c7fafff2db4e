// The student's view as the workbench tells it. student_view.cpp makes these, with the words and
// numbers already in the student's language.

/** `tex` is empty unless the span is mathematics that is safe to typeset. */
export type Prose = { text: string; tex: string }[];
/** Its first row is the headings. */
export type Table = string[][];

export interface Readout {
  label: string;
  value: string;
}

export interface Question {
  isMarked: boolean;
  heading: string;
  terms: string;
  text: Prose;
  choices: Prose[];
  unit: string;
  isOpen: boolean;
  lastAnswer: string;
  /** −1 for none. */
  lastChoice: number;
  mark: "none" | "right" | "wrong" | "refused";
  verdict: string;
  hint: Prose;
  explanation: Prose;
}

export interface Slider {
  index: number;
  label: string;
  number: string;
  unit: string;
  /** How far along its range it is, if it has one. */
  share: number | null;
}

export interface Clock {
  isRunning: boolean;
  time: number;
  text: string;
  first: number;
  last: number;
  speed: string;
  status: string;
  /** What was measured, once a run has stopped. */
  result: string;
}

export interface Instrument {
  label: string;
  reading: string;
  points: string[][];
}

export interface Lesson {
  /** Differs each time that a lesson is opened. */
  opening: string;
  textLanguage: string;
  title: string;
  paragraphs: Prose[];
  givens: Readout[];
  questions: Question[];
  score: string;
  advice: string;
  course: { place: string; score: string; next: number } | null;
  sliders: Slider[];
  clock: Clock;
  readouts: Readout[];
  ledger: Readout[];
  graphCount: number;
  summary: string;
  objects: Table;
  switches: { pointer: string; label: string; isOn: boolean }[];
  instruments: Instrument[];
  stopwatch: { reading: string; isTiming: boolean } | null;
}

export interface Graph {
  /** Empty until its runs have been asked for. */
  svg: string;
  summary: string;
  table: Table;
  action: string;
  trouble: string;
  canBeFitted: boolean;
}

export interface Card {
  title: string;
  description: Prose;
  textLanguage: string;
  heading: string;
  score: string;
}

/** In the order of GraphTool in ui/shell.hpp. */
export enum GraphTool {
  Save,
  Import,
  Fit,
}

/** Bound in lesson_bindings.cpp. */
export interface Lessons {
  lesson(): Lesson | null;
  graph(index: number, width: number, height: number): Graph | null;
  cards(): Card[];
  thumbnail(card: number, width: number, height: number): Uint8ClampedArray<ArrayBuffer>;
  command(id: string): { label: string; isEnabled: boolean; isChecked?: boolean };
  say(english: string): string;
  language(): string;
  isRightToLeft(): boolean;
  isLight(): boolean;

  answer(question: number, typed: string): void;
  chooseAnswer(question: number, choice: number): void;
  dragSlider(index: number, share: number, continues: boolean): void;
  stepSlider(index: number, steps: number): void;
  /** These two return why they refuse, or "". */
  typeSlider(index: number, typed: string): string;
  placePoint(instrument: number, point: number, axis: number, typed: string): string;
  removeInstrument(index: number): void;
  pressStopwatch(): void;
  setSwitch(pointer: string, isOn: boolean): void;
  pressGraph(index: number): void;
  useGraphTool(tool: GraphTool, index: number): void;
  openCard(card: number): void;
  run(command: string): void;
  newSandbox(): void;
  welcome(): void;
  reduceMotion(reduces: boolean): void;
}
