// Takes the user to a mark: the one clicked in the panel, or the next one by keyboard.

import { Bookmark } from './bookmark';
import { selectInField } from './fields';
import type { Mark, Marks } from './marks';
import { focusedIn, windowOf } from './nodes';
import type { Direction } from './order';
import { boxesOf } from './pointer';
import { scrollToFind } from './scroll';
import { type InnerFrame, Stops } from './stops';

export const CURRENT_HIGHLIGHT = 'spoor-current';

/** Whatever shows the details of a mark. */
export interface MarkCard {
  show(mark: Mark, box: DOMRect, isPinned: boolean): unknown;
  hide(): void;
}

/** The places of one indicator: its spellings, in the text or as the targets of links. */
export interface Spellings {
  texts: string[];
  areLinks: boolean;
}

export interface Step {
  direction: Direction;
  /** Without it, the stops are the known marks. */
  only?: Spellings;
  /** The start of the document, or the frame in it with this id. Without it, the last stop. */
  from?: 'start' | number;
}

export class Cursor {
  #bookmark?: Bookmark;
  /** The mark that is painted as the current one. */
  #lit?: Mark;
  #hasStepped = false;
  readonly #document: Document;
  readonly #marks: Marks;
  readonly #card: MarkCard;
  readonly #catchUp: () => Promise<unknown>;
  readonly #stops: Stops;

  /** `catchUp` brings the marks up to date. */
  constructor(document: Document, marks: Marks, card: MarkCard, catchUp: () => Promise<unknown>) {
    this.#document = document;
    this.#marks = marks;
    this.#card = card;
    this.#catchUp = catchUp;
    this.#stops = new Stops(document, marks, catchUp);
  }

  /** Goes to the next stop on the screen. If that is in a frame it gives the frame's id, and past the last one false. */
  async step({ direction, only, from }: Step, frames: InnerFrame[]): Promise<boolean | number> {
    await this.#catchUp();
    const isWanted = (mark: Mark) =>
      only
        ? Boolean(mark.link) === only.areLinks && only.texts.includes(mark.candidate.text)
        : mark.known.length > 0 && !mark.isWithheld && !this.#marks.isCovered(mark);
    const last = from ? undefined : this.#bookmark?.find();
    const here = last && (!only || (last.mark && isWanted(last.mark))) ? last : undefined;
    const course = { direction, isWanted, isFirst: !this.#hasStepped };
    const next = await this.#stops.next(course, frames, frames.find(({ frameId }) => frameId === from) ?? here, !only);
    this.#hasStepped = true;
    if (typeof next === 'object') {
      // A row of the Page view can be any value, so its faint mark gives nothing away. The keyboard's stops are known.
      this.#goTo(next, Boolean(next.paint || (only && next.faint)));
      return true;
    }
    this.forget();
    return next ?? false;
  }

  /** Keeps the paint on the place when the page has made its text anew. */
  follow() {
    if (!this.#lit || this.#marks.all.has(this.#lit)) return;
    const { mark } = this.#bookmark?.find() ?? {};
    this.#light(mark?.candidate.text === this.#lit.candidate.text ? mark : undefined);
  }

  /** Takes the paint away, and keeps the place. */
  dim() {
    this.#light(undefined);
  }

  forget() {
    this.dim();
    this.#bookmark = undefined;
  }

  #goTo(mark: Mark, mayShow: boolean) {
    this.#bookmark = new Bookmark(this.#marks, mark);
    scrollToFind(mark);
    // The page can see a selection, as it can paint.
    if (mark.field && mayShow) selectInField(mark.field, mark.whole);
    const [box] = boxesOf(mark);
    if (mark.paint && box) void this.#card.show(mark, box, true);
    else this.#card.hide();
    // With no card to take the focus, Enter would press whatever has it.
    if (!mark.paint && !mark.field) (focusedIn(this.#document) as HTMLElement | null)?.blur?.();
    this.#light(mayShow ? mark : undefined);
  }

  #light(mark: Mark | undefined) {
    const { CSS, Highlight } = windowOf(this.#document);
    if (this.#lit) CSS.highlights.delete(CURRENT_HIGHLIGHT);
    const mayShow = mark && !mark.field && (mark.paint || mark.faint);
    this.#lit = mayShow ? mark : undefined;
    if (!this.#lit) return;
    CSS.highlights.set(
      CURRENT_HIGHLIGHT,
      Object.assign(new Highlight(new StaticRange(this.#lit.whole)), { priority: 1 }),
    );
  }
}
