// Takes the user to a mark: the one clicked in the panel, or the next one by keyboard.

import { isVisible, selectInField } from './fields';
import type { Mark, Marks } from './marks';
import { elementsAround, windowOf } from './nodes';
import type { Direction } from './order';
import { lastWithin, marksFrom } from './order';
import { Place } from './place';
import { boxesOf } from './pointer';
import { scrollToFind } from './scroll';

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

/** Text in a closed `details` has boxes too. A slot has none, so it is the nearest element with one that tells. */
function isShown(mark: Mark) {
  if (boxesOf(mark).length === 0) return false;
  const element = elementsAround(mark.whole.startContainer).find((each) => each.getClientRects().length > 0);
  return Boolean(element && isVisible(element));
}

export class Cursor {
  #place?: Place;
  /** The mark that is painted as the current one. */
  #lit?: Mark;
  readonly #document: Document;
  readonly #marks: Marks;
  readonly #card: MarkCard;

  constructor(document: Document, marks: Marks, card: MarkCard) {
    this.#document = document;
    this.#marks = marks;
    this.#card = card;
  }

  /** Goes to the next known mark, or the next with one of these spellings. Past the last it gives false, and starts over. */
  step(direction: Direction, only?: Spellings): boolean {
    const isWanted = (mark: Mark) =>
      only
        ? Boolean(mark.link) === only.areLinks && only.texts.includes(mark.candidate.text)
        : mark.known.length > 0 && !mark.isWithheld && !this.#marks.isCovered(mark);
    const here = this.#place?.find();
    const goesOn = here && (!only || (here.mark && isWanted(here.mark)));
    const from = goesOn ? here : { node: direction === 1 ? this.#document : lastWithin(this.#document) };
    for (const mark of marksFrom(this.#marks, from, direction)) {
      if (!isWanted(mark) || !isShown(mark)) continue;
      // A row of the Page view can be any value, so its faint mark gives nothing away. The keyboard's stops are known.
      this.#goTo(mark, Boolean(mark.paint || (only && mark.faint)));
      return true;
    }
    this.forget();
    return false;
  }

  /** Keeps the paint on the place when the page has made its text anew. */
  follow() {
    if (!this.#lit || this.#marks.all.has(this.#lit)) return;
    const { mark } = this.#place?.find() ?? {};
    this.#light(mark?.candidate.text === this.#lit.candidate.text ? mark : undefined);
  }

  /** Takes the paint away, and keeps the place. */
  dim() {
    this.#light(undefined);
  }

  forget() {
    this.dim();
    this.#place = undefined;
  }

  #goTo(mark: Mark, mayShow: boolean) {
    this.#place = new Place(this.#marks, mark);
    scrollToFind(mark);
    // The page can see a selection, as it can paint.
    if (mark.field && mayShow) selectInField(mark.field, mark.whole);
    const [box] = boxesOf(mark);
    if (mark.paint && box) void this.#card.show(mark, box, true);
    else this.#card.hide();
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
