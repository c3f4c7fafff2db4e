// Who the student is, and where their progress is kept: in the browser, or by a course site through
// SCORM 1.2. Progress is text that the workbench writes, under a key for each lesson.

/** Marks words for the catalogues. The student's view translates them. */
const translatable = (english: string): string => english;

export interface StudentRecord {
  readonly student: string;
  readonly isGraded: boolean;
  /** In English, why answers are not being kept; or "". */
  trouble: string;
  load(key: string): string;
  save(key: string, progress: string): void;
  /** Follows each save, with the score over all the page's lessons. */
  report(points: number, outOf: number, isFinished: boolean): void;
}

/** Where storage is refused, progress lasts as long as the page. */
export class BrowserRecord implements StudentRecord {
  readonly student: string;
  readonly isGraded = false;
  trouble = "";
  private readonly unkept = new Map<string, string>();

  constructor() {
    this.student = this.load("student") || crypto.getRandomValues(new BigUint64Array(1)).join();
    this.save("student", this.student);
  }

  load(key: string): string {
    try {
      return this.unkept.get(key) ?? localStorage.getItem(`carom homework ${key}`) ?? "";
    } catch {
      return "";
    }
  }

  save(key: string, progress: string): void {
    try {
      localStorage.setItem(`carom homework ${key}`, progress);
      this.unkept.delete(key);
    } catch {
      this.unkept.set(key, progress);
      this.trouble = translatable(
        "This browser keeps nothing for this page, so a reload will lose your answers.",
      );
    }
  }

  report(): void {}
}

/** Each method returns text, though some sites give a boolean for "true". */
interface ScormApi {
  LMSInitialize(none: ""): unknown;
  LMSFinish(none: ""): unknown;
  LMSCommit(none: ""): unknown;
  LMSGetValue(element: string): unknown;
  LMSSetValue(element: string, value: string): unknown;
}

const longestSuspendData = 4096;

/** The site puts it in a frame around the page, or around the one that opened the page. */
function findScormApi(): ScormApi | undefined {
  for (const first of [
    window,
    window.top?.opener as Window | null | undefined,
    window.opener as Window | null,
  ])
    for (let frame = first; frame; frame = frame.parent === frame ? null : frame.parent)
      try {
        const { API } = frame as { API?: ScormApi };
        if (API) return API;
      } catch {
        // That frame is another site's.
      }
  return undefined;
}

function timespanOf(seconds: number): string {
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}

class ScormRecord implements StudentRecord {
  readonly student: string;
  readonly isGraded = true;
  trouble = "";
  private readonly progress = new Map<string, string>();
  private readonly hasCredit: boolean;

  /** It always leaves as suspended, since a site may otherwise begin afresh with more tries. */
  constructor(private readonly api: ScormApi) {
    this.student = this.get("cmi.core.student_id");
    for (const entry of this.get("cmi.suspend_data").split(" ")) {
      const [key, progress] = entry.split(":");
      if (key && progress) this.progress.set(key, progress);
    }
    this.hasCredit = this.get("cmi.core.credit") !== "no-credit";
    const isNew = ["", "not attempted"].includes(this.get("cmi.core.lesson_status"));
    this.send({
      "cmi.core.exit": "suspend",
      ...(isNew && { "cmi.core.lesson_status": "incomplete" }),
    });
    addEventListener("pagehide", (event) => {
      if (event.persisted) return;
      api.LMSSetValue("cmi.core.session_time", timespanOf(performance.now() / 1000));
      api.LMSFinish("");
    });
  }

  load(key: string): string {
    return this.progress.get(key) ?? "";
  }

  save(key: string, progress: string): void {
    this.progress.delete(key);
    this.progress.set(key, progress);
  }

  report(points: number, outOf: number, isFinished: boolean): void {
    this.send({
      "cmi.suspend_data": this.suspendData(),
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(outOf > 0 ? Math.round((10_000 * points) / outOf) / 100 : 0),
      "cmi.core.lesson_status": isFinished ? "completed" : "incomplete",
    });
  }

  /** The tries and marks always fit. The answers as typed are dropped if they must be, oldest first. */
  private suspendData(): string {
    let data = [...this.progress].map(([key, progress]) => `${key}:${progress}`).join(" ");
    while (data.length > longestSuspendData && data.includes("="))
      data = data.replace(/=[^; ]*/, "");
    return data.slice(-longestSuspendData);
  }

  private get(element: string): string {
    const value = this.api.LMSGetValue(element);
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  }

  private send(values: Record<string, string>): void {
    const results = Object.entries(values).map(([element, value]) =>
      this.api.LMSSetValue(element, value),
    );
    results.push(this.api.LMSCommit(""));
    this.trouble = !this.hasCredit
      ? translatable("The course site has opened this for review, so new answers do not count.")
      : results.every((result) => String(result) === "true")
        ? ""
        : translatable(
            "The course site did not take your last answer. Check your connection before you go on.",
          );
  }
}

/** For a page in a SCORM package. */
export function gradedRecord(): StudentRecord {
  const api = findScormApi();
  if (api && String(api.LMSInitialize("")) === "true") return new ScormRecord(api);
  const record = new BrowserRecord();
  record.trouble = translatable(
    "No course site has answered, so your score will not reach the gradebook. Open this from your course.",
  );
  return record;
}
