import tokens from '../../ui/tokens.css?inline';
import cardStyle from './card-view.css?inline';

/** The worker sends this with each card, so that it does not load into every page. */
export const CARD_STYLE = tokens + cardStyle;
