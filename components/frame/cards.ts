// Gets the card for a mark shown. A tab has one card, in its top frame, so that a small frame cannot cut it off.

import type { Candidate } from '@/utils/indicators/find';
import type { Box } from '@/utils/model/anchor';
import type { ToFrame } from '@/utils/page/to-frame';
import type { MarkCard } from '@/utils/scanner/cursor';
import type { Mark } from '@/utils/scanner/marks';
import { anchorAt, CORNER, liftAnchor } from './anchors';
import type { AskOrLog } from './ask-worker';
import type { Presentation } from './card-layer';
import { type AddStyle, CardLayer } from './card-layer';
import type { CardActions } from './card-view';

/** This frame, as the owner of a card in its own layer. */
const OWN = 0;

type LoadDrawing = () => Promise<Presentation['drawing'] | undefined>;

export class Cards implements MarkCard {
  readonly layer: CardLayer;
  /** The mark of this frame that has its card up. */
  showing?: { mark: Mark; isPinned: boolean };
  /** How many cards the keyboard or the panel has opened, here or for a frame within. */
  pins = 0;
  #isRelayed = false;
  /** Showing takes longer than hiding, which must not overtake it. */
  #relaying: Promise<unknown> = Promise.resolve();
  readonly #askWorker: AskOrLog;
  readonly #loadDrawing: LoadDrawing;

  constructor(askWorker: AskOrLog, loadDrawing: LoadDrawing, addStyle?: AddStyle) {
    this.#askWorker = askWorker;
    this.#loadDrawing = loadDrawing;
    this.layer = new CardLayer(() => this.forget(), addStyle);
  }

  async show(mark: Mark, box: Box, isPinned: boolean) {
    const showing = { mark, isPinned };
    const { candidate } = mark;
    this.showing = showing;
    if (isPinned) this.pins++;
    if (window !== window.top) {
      this.#isRelayed = true;
      if (await this.#relay(() => this.#askWorker('showCard', { candidate, anchor: anchorAt(box), isPinned }))) return;
    }
    const [card, drawing] = await Promise.all([this.#askWorker('card', candidate), this.#loadDrawing()]);
    if (this.showing !== showing) return;
    if (card && drawing)
      this.layer.present({
        card,
        drawing,
        box,
        near: mark.whole.startContainer,
        isPinned,
        owner: OWN,
        ...this.#actionsFor(candidate),
      });
    else this.hide();
  }

  hide() {
    this.layer.hide();
    this.#endRelay(true);
  }

  /** Hides a card that the keyboard or the panel has opened, and gives its value. */
  take(): string {
    const value = this.layer.pinnedValue ?? '';
    this.hide();
    return value;
  }

  /** Hides it, unless the pointer has gone to the card. */
  withdraw() {
    this.layer.withdraw(OWN);
    this.#endRelay(false);
  }

  /** The card is no longer this frame's to close. */
  forget() {
    this.showing = undefined;
  }

  async presentFor({ anchor, candidate, ...rest }: ToFrame['presentCard'][0]): Promise<boolean> {
    const drawing = await this.#loadDrawing();
    if (!drawing) return false;
    const lifted = anchor && liftAnchor(anchor);
    this.forget();
    if (rest.isPinned) this.pins++;
    return this.layer.present({
      ...rest,
      drawing,
      box: lifted?.anchor.box ?? CORNER,
      near: lifted?.frame,
      ...this.#actionsFor(candidate),
    });
  }

  #actionsFor(candidate: Candidate): CardActions {
    const hide = () => this.hide();
    return {
      onEnrich: () => this.#askWorker('enrichFromCard', candidate).then(hide),
      onOpen: (link) => this.#askWorker('openFromCard', { candidate, link }).then(hide),
    };
  }

  #endRelay(evenIfInUse: boolean) {
    this.forget();
    if (this.#isRelayed) void this.#relay(() => this.#askWorker('hideCard', { evenIfInUse }));
    this.#isRelayed = false;
  }

  #relay<T>(send: () => Promise<T>): Promise<T> {
    const sent = this.#relaying.then(send);
    this.#relaying = sent;
    return sent;
  }
}
