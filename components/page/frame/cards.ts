// Gets the card for a mark shown. A tab has one card, in its top frame, so that a small frame cannot cut it off.

import type { Candidate } from '@/utils/indicators/find';
import type { Box } from '@/utils/page/anchor';
import type { MarkCard } from '@/utils/page/scanner/cursor';
import type { Mark } from '@/utils/page/scanner/marks';
import { ownElements } from '@/utils/page/scanner/nodes';
import type { ToFrame } from '@/utils/page/to-frame';
import { anchorAt, CORNER, liftAnchor } from './anchors';
import type { AskOrLog } from './ask-worker';
import type { AddStyle, CardLayer } from './card-layer';
import type { CardActions } from './card-view';

/** The owner of a card that this frame shows in its own layer. */
const OWN = 0;

/** The page hears none of these from the card, or it would close its own menus and flyouts. */
export const SHIELDED_EVENTS =
  'pointerdown pointerup mousedown mouseup click dblclick auxclick touchstart touchend keydown keyup focus blur focusin focusout'.split(
    ' ',
  );

type LoadLayer = () => Promise<typeof CardLayer | undefined>;

export class Cards implements MarkCard {
  /** It is loaded when the first card is shown. */
  layer?: CardLayer;
  /** The mark of this frame that has its card up. */
  showing?: { mark: Mark; isPinned: boolean };
  /** How many cards the keyboard or the panel has opened, here or for a frame within. */
  pins = 0;
  #isRelayed = false;
  /** Showing takes longer than hiding, which must not overtake it. */
  #relaying: Promise<unknown> = Promise.resolve();
  readonly #askWorker: AskOrLog;
  readonly #loadLayer: LoadLayer;
  readonly #addStyle?: AddStyle;

  constructor(askWorker: AskOrLog, loadLayer: LoadLayer, addStyle?: AddStyle) {
    this.#askWorker = askWorker;
    this.#loadLayer = loadLayer;
    this.#addStyle = addStyle;
  }

  async #readyLayer() {
    const Layer = await this.#loadLayer();
    this.layer ??= Layer && new Layer(() => this.forget(), ownElements, this.#addStyle);
    return this.layer;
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
    const [card, layer] = await Promise.all([this.#askWorker('card', candidate), this.#readyLayer()]);
    if (this.showing !== showing) return;
    if (!card || !layer) return this.hide();
    layer.present({ card, box, near: mark.whole.startContainer, isPinned, owner: OWN, ...this.#actionsFor(candidate) });
  }

  hide() {
    this.layer?.hide();
    this.#endRelay(true);
  }

  /** Hides a card that the keyboard or the panel has opened, and gives its value. */
  take(): string {
    const value = this.layer?.pinnedValue ?? '';
    this.hide();
    return value;
  }

  /** Hides it, unless the pointer has gone to the card. */
  withdraw() {
    this.layer?.withdraw(OWN);
    this.#endRelay(false);
  }

  /** The card is no longer this frame's to close. */
  forget() {
    this.showing = undefined;
  }

  async presentFor({ anchor, candidate, ...rest }: ToFrame['presentCard'][0]): Promise<boolean> {
    const layer = await this.#readyLayer();
    if (!layer) return false;
    const lifted = anchor && liftAnchor(anchor);
    this.forget();
    if (rest.isPinned) this.pins++;
    const box = lifted?.anchor.box ?? CORNER;
    return layer.present({ ...rest, box, near: lifted?.frame, ...this.#actionsFor(candidate) });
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
