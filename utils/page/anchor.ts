export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A place within a frame. */
export interface Anchor {
  /** The frame's number in each window from the top down. It is -1 within a shadow root, where frames are not numbered. */
  path: number[];
  /** The frame's size, to know it by when it has no number. */
  width: number;
  height: number;
  box: Box;
}
