// The small parts that the student's view is made of.

import katex from "katex";
import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../engine";
import type { Prose, Readout, Table } from "./model";

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("the student's view has no workbench");
  return page;
}

/** TeX that cannot be parsed is shown as plain text. */
function Mathematics({ tex, text }: Prose[number]): JSX.Element {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    try {
      katex.render(tex, holder.current, {
        throwOnError: true,
        trust: false,
        strict: "ignore",
        maxSize: 4,
      });
    } catch {
      holder.current.textContent = text;
    }
  }, [tex, text]);
  return <span class="math" dir="ltr" ref={holder} />;
}

export function Words({ prose }: { prose: Prose }): JSX.Element {
  return <>{prose.map((span) => (span.tex === "" ? span.text : <Mathematics {...span} />))}</>;
}

interface CommandProps {
  id: string;
  /** Stands in for its label, which a screen reader still hears. */
  icon?: JSX.Element;
}

/** One that is disabled keeps the focus, so that the keyboard does not lose its place. */
export function CommandButton({ id, icon }: CommandProps): JSX.Element {
  const page = usePage();
  const { label, isEnabled, isChecked } = page.command(id);
  return (
    <button
      type="button"
      class={icon && "icon"}
      aria-label={icon && label}
      title={icon && label}
      aria-disabled={!isEnabled}
      aria-pressed={isChecked}
      onClick={() => page.run(id)}
    >
      {icon ?? label}
    </button>
  );
}

export function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** Its contents are made only while it is open. */
export function Fold(props: { title: string; children: ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {isOpen && props.children}
    </details>
  );
}

interface FieldProps {
  label: string;
  value: string;
  /** Returns why it refuses, or "". */
  onEnter: (typed: string) => string;
}

/** Shows `value`, except while something else is being typed. */
export function NumberField({ label, value, onEnter }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="text"
      class="number"
      dir="ltr"
      aria-label={label}
      autocomplete="off"
      spellcheck={false}
      value={typed ?? value}
      onInput={({ currentTarget: field }) => {
        field.setCustomValidity("");
        setTyped(field.value);
      }}
      onChange={(event) => {
        const field = event.currentTarget;
        field.setCustomValidity(onEnter(field.value));
        if (field.reportValidity()) setTyped(undefined);
      }}
      onBlur={({ currentTarget: field }) => {
        field.setCustomValidity("");
        setTyped(undefined);
      }}
    />
  );
}

export function Readouts({ readouts }: { readouts: Readout[] }): JSX.Element | null {
  if (readouts.length === 0) return null;
  return (
    <dl>
      {readouts.map(({ label, value }) => (
        <div>
          <dt dir="auto">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function DataTable({ table, label }: { table: Table; label: string }): JSX.Element | null {
  const [headings, ...rows] = table;
  if (!headings || rows.length === 0) return null;
  return (
    <div class="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) =>
              heading === "" ? (
                <td />
              ) : (
                <th scope="col" dir="auto">
                  {heading}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** What a key does to a slider, in steps. Sliders run from left to right in every language. */
export function stepsOf(key: string): number | undefined {
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowDown: -1,
    ArrowRight: 1,
    ArrowUp: 1,
    PageDown: -10,
    PageUp: 10,
  };
  return steps[key];
}

/** The attributes of something that the teacher wrote. */
export function authored(language: string): { lang?: string; dir: "auto" } {
  return language === "" ? { dir: "auto" } : { lang: language, dir: "auto" };
}
