import { PYTHON_HEADER } from '../stack/grouping.ts';
import { readablePart, withoutColour } from '../stack/stack.ts';

/** Why several lines of output share a row: they draw a box, or they are the same. */
export const FOLDS = ['banner', 'repeat'] as const;
export type Fold = (typeof FOLDS)[number];

const MAX_BANNER_LINES = 200;
const MAY_BE_TOP = /[─━═]{3}|\+---/;
const TOP = /^\s*[╭┌┏╔+].*[╮┐┓╗+]$/;
const INSIDE = /^\s*(?:[│┃║|├┝┠┡┢┣╞╟╠]|\+[-=])/;
const BOTTOM = /^\s*[╰└┗╚]/;

/** Finds, line by line, the lines of a box such as FastMCP's banner. */
export class BannerGrouping {
  private lines = 0;

  /** `text` is the first line of a row. */
  start(text: string): void {
    this.lines = MAY_BE_TOP.test(text) && TOP.test(readablePart(text)) ? 1 : 0;
  }

  end(): void {
    this.lines = 0;
  }

  joins(text: string): boolean {
    if (this.lines === 0) return false;
    const line = readablePart(text);
    const isInside = INSIDE.test(line) && !PYTHON_HEADER.test(line);
    this.lines = isInside && this.lines < MAX_BANNER_LINES - 1 ? this.lines + 1 : 0;
    return isInside || BOTTOM.test(line);
  }
}

/** The words in a box, without its borders and its logo. */
export const bannerWords = (lines: string[]): string =>
  lines
    .map((line) =>
      withoutColour(line)
        .replace(/[\u2500-\u259f|]|\+?[-=]{3,}\+?/g, ' ')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .join(' · ');
