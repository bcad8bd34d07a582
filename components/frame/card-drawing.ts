import { containerFor, place } from './card-place';
import { cardView } from './card-view';

/** All that is needed only once a card is shown. A page's frame loads it on demand. */
export const CARD_DRAWING = { cardView, containerFor, place };
