// One question, with its answer and its mark.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question } from "./model";
import { authored, Fold, usePage, Words } from "./widgets";

interface Props {
  question: Question;
  index: number;
  language: string;
}

function AnswerForm({ question, index, language }: Props): JSX.Element {
  const page = usePage();
  const [typed, setTyped] = useState(question.lastAnswer);
  const [choice, setChoice] = useState(question.lastChoice);
  const { isOpen, choices, unit } = question;
  const id = `question-${index}`;
  const handIn = () => {
    if (!isOpen) return;
    if (choices.length === 0) page.answer(index, typed);
    else if (choice >= 0) page.chooseAnswer(index, choice);
  };
  // A sandboxed frame may not submit forms, so Enter is taken by hand.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing) handIn();
  };
  const check = (
    <button
      type="button"
      aria-disabled={!isOpen || (choices.length > 0 && choice < 0)}
      aria-describedby={`${id}-heading`}
      onClick={handIn}
    >
      {page.say("Check")}
    </button>
  );
  if (choices.length === 0)
    return (
      <div class="row">
        <input
          type="text"
          dir="ltr"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-label={page.say("Your answer") + (unit === "" ? "" : ` (${unit})`)}
          aria-describedby={`${id}-text ${id}-verdict`}
          aria-invalid={question.mark === "refused"}
          readOnly={!isOpen}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <bdi aria-hidden="true">{unit}</bdi>
        {check}
      </div>
    );
  return (
    <>
      <div role="radiogroup" aria-labelledby={`${id}-text`}>
        {choices.map((prose, each) => (
          <label class="choice" {...authored(language)}>
            <input
              type="radio"
              name={id}
              checked={each === (isOpen ? choice : question.lastChoice)}
              disabled={!isOpen && each !== question.lastChoice}
              onChange={() => setChoice(each)}
              onKeyDown={onKeyDown}
            />
            <span>
              <Words prose={prose} />
            </span>
          </label>
        ))}
      </div>
      {check}
    </>
  );
}

export function QuestionView(props: Props): JSX.Element {
  const page = usePage();
  const { question, index, language } = props;
  const id = `question-${index}`;
  const explanation = question.explanation.length > 0 && (
    <p class="dim" {...authored(language)}>
      <Words prose={question.explanation} />
    </p>
  );
  return (
    <div class="question" role="group" aria-labelledby={`${id}-heading`}>
      <div class="row heading">
        <h3 id={`${id}-heading`}>{question.heading}</h3>
        <span class="dim">{question.terms}</span>
      </div>
      <p id={`${id}-text`} {...authored(language)}>
        <Words prose={question.text} />
      </p>
      {question.isMarked && <AnswerForm {...props} />}
      <div id={`${id}-verdict`} role="status">
        {question.verdict !== "" && <p class={question.mark}>{question.verdict}</p>}
        {question.hint.length > 0 && (
          <p {...authored(language)}>
            <Words prose={question.hint} />
          </p>
        )}
        {question.isMarked && explanation}
      </div>
      {!question.isMarked && explanation && (
        <Fold title={page.say("Show the answer")}>{explanation}</Fold>
      )}
    </div>
  );
}
