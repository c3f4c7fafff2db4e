// A lesson's graphs, each as a picture, a summary and a table.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GraphTool } from "./model";
import { DataTable, Fold, usePage } from "./widgets";

const pictureHeight = 190;
const leastPictureWidth = 200;

function GraphView({ index }: { index: number }): JSX.Element {
  const page = usePage();
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(leastPictureWidth);
  useLayoutEffect(() => {
    const measure = () => setWidth(Math.max(figure.current?.clientWidth ?? 0, leastPictureWidth));
    const observer = new ResizeObserver(measure);
    if (figure.current) observer.observe(figure.current);
    measure();
    return () => observer.disconnect();
  }, []);
  const graph = page.graph(index, width, pictureHeight);
  const name = `${page.say("Graph")} ${index + 1}`;
  const tool = (label: string, kind: GraphTool) => (
    <button type="button" onClick={() => page.useGraphTool(kind, index)}>
      {label}
    </button>
  );
  return (
    <figure ref={figure} aria-label={name}>
      {graph && (
        <>
          {graph.svg === "" ? (
            <p class="offer dim" dir="auto">
              {graph.summary}
            </p>
          ) : (
            <img
              width={width}
              height={pictureHeight}
              alt={graph.summary}
              src={`data:image/svg+xml,${encodeURIComponent(graph.svg)}`}
            />
          )}
          <div class="under">
            {graph.action !== "" && (
              <button type="button" class="lit" onClick={() => page.pressGraph(index)}>
                {graph.action}
              </button>
            )}
            <Fold title={page.say("Summary and table")}>
              <p>{graph.summary}</p>
              <DataTable table={graph.table} label={name} />
              <div class="row wraps">
                {graph.table.length > 1 && tool(page.say("Save data"), GraphTool.Save)}
                {tool(page.say("Import data"), GraphTool.Import)}
                {graph.canBeFitted && tool(page.say("Fit"), GraphTool.Fit)}
              </div>
            </Fold>
            <p class="refused" lang="en" role="status">
              {graph.trouble}
            </p>
          </div>
        </>
      )}
    </figure>
  );
}

export function Graphs({ count }: { count: number }): JSX.Element | null {
  const page = usePage();
  if (count === 0) return null;
  return (
    <section id="graphs" aria-label={page.say("Graphs")}>
      {Array.from({ length: count }, (_, index) => (
        <GraphView index={index} />
      ))}
    </section>
  );
}
