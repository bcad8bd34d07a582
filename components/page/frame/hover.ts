// Opens a card where the pointer rests, and keeps it open for as long as its mark is under the pointer. So it
// outlasts the scrolling of another pane and a row that is made anew, and goes when its own text moves away.

import type { Timer } from '@/utils/base/time';
import type { Marks } from '@/utils/page/scanner/marks';
import type { Point } from '@/utils/page/scanner/nodes';
import { paintedMarkAt } from '@/utils/page/scanner/pointer';
import type { Cards } from './cards';

/** How long the pointer rests before we look under it. It is also the time that it has to cross over to the card. */
const REST = 150;

/** An editor draws its lines anew at times, and they are then without their marks for a moment. */
const LOOKS_AFTER_A_MOVE = 5;

export class Hover {
  #point?: Point;
  #timer?: Timer;
  #looksLeft = 0;
  #hasMissed = false;
  readonly #marks: Marks;
  readonly #cards: Cards;

  constructor(marks: Marks, cards: Cards) {
    this.#marks = marks;
    this.#cards = cards;
  }

  move({ clientX, clientY, buttons }: PointerEvent) {
    if (this.#marks.version === 0 && !this.#cards.layer?.isShown) return;
    this.#point = buttons ? undefined : { clientX, clientY };
    this.#looksLeft = LOOKS_AFTER_A_MOVE;
    this.#lookSoon(true);
  }

  /** The pointer has gone to another frame, or out of the window. */
  leave() {
    this.#point = undefined;
    if (this.#cards.showing && !this.#cards.showing.isPinned) this.#lookSoon(true);
    else clearTimeout(this.#timer);
  }

  #lookSoon(hasMoved: boolean) {
    clearTimeout(this.#timer);
    const { pins } = this.#cards;
    // If the keyboard or the panel has opened a card in the meantime, that card stays.
    this.#timer = setTimeout(() => pins === this.#cards.pins && this.#look(hasMoved), REST);
  }

  #look(hasMoved: boolean) {
    const [point, cards] = [this.#point, this.#cards];
    const { showing } = cards;
    const isSearching = Boolean(point) && this.#looksLeft-- > 0;
    const isIdle = showing ? showing.isPinned || document.hidden : !isSearching;
    if (!hasMoved && isIdle) return;
    if (point && cards.layer?.partAt(point)) return cards.forget();
    const under = point && this.#marks.hasPaint ? paintedMarkAt(this.#marks, document, point) : undefined;
    if (under) {
      this.#looksLeft = 0;
      // After a move it is shown anew, since another frame may have taken the card over.
      if (hasMoved || under.mark.candidate.text !== showing?.mark.candidate.text)
        void cards.show(under.mark, under.box, false);
    } else if (hasMoved || (showing && this.#hasMissed)) {
      if (point) cards.hide();
      else cards.withdraw();
    }
    this.#hasMissed = !under;
    this.#lookSoon(false);
  }
}
