import type { Event, Seat } from "../api.js";

/** Follows a match's events, and keeps the last event and the seats. */
export class Follower {
  last: Event | undefined;
  seats: Seat[] = [];
  readonly #pages: AsyncIterator<Event[], void>;
  readonly #onEvent: ((event: Event) => void | Promise<void>) | undefined;
  #next: Promise<IteratorResult<Event[], void>> | undefined;

  constructor(pages: AsyncIterator<Event[], void>, onEvent?: (event: Event) => void | Promise<void>) {
    this.#pages = pages;
    this.#onEvent = onEvent;
  }

  /** Settles once `read` need not wait. It takes no events, so a caller may stop waiting for it. */
  async ready(): Promise<void> {
    await (this.#next ??= this.#pages.next());
  }

  /** Gives the next events, or nothing once the match has ended. */
  async read(): Promise<Event[] | undefined> {
    const { done, value: events } = await (this.#next ?? this.#pages.next());
    this.#next = undefined;
    if (done) return undefined;
    for (const event of events) {
      const { value } = event.kind;
      if (value && "seats" in value) this.seats = value.seats;
      this.last = event;
      await this.#onEvent?.(event);
    }
    return events;
  }

  /** Reads up to a version at least, and gives the last event. It gives nothing if the match ends before that. */
  async reach(version: number): Promise<Event | undefined> {
    while ((this.last?.version ?? 0) < version) if (!(await this.read())) return undefined;
    return this.last;
  }
}
