import { encodeTiles, type TileRun } from '../../../shared/terminal/image-tiles';
import type { InlineImage } from '../../../shared/terminal/images';
import {
  Bg,
  CELL_WORDS,
  type Core,
  type Line,
  type ScreenBuffer,
} from '../../../shared/terminal/xterm-internals';

/** For each pane, with room for the largest image. Past either, the oldest give way. */
export const MAX_KEPT_LENGTH = 16_000_000;
const MAX_KEPT_IMAGES = 1000;
/** A few bytes can declare a huge image, and one read can hold thousands of those. */
const MAX_CELLS_PER_WRITE = 200_000;

interface Kept {
  image: InlineImage | null;
}

/** Shared by the cells that show one row of an image. */
class Tag {
  constructor(
    readonly kept: Kept,
    readonly left: number,
    readonly firstTile: number,
    readonly tiles: number,
  ) {}
}

interface Tagged {
  line: Line;
  row: number;
  column: number;
  tag: Tag;
}

/**
 * Keeps the images that a mirror's cells show, undecoded, so that a new view can have them. A cell is
 * tagged in its extended attributes, so the tag moves with it, and goes when it is written over.
 */
export class KeptImages {
  /** Weak, so that an image goes with the last of its lines. */
  private readonly kept: { entry: WeakRef<Kept>; length: number }[] = [];
  private length = 0;
  private cellsLeft = MAX_CELLS_PER_WRITE;

  constructor(private readonly core: Core) {}

  beginWrite(): void {
    this.cellsLeft = MAX_CELLS_PER_WRITE;
  }

  readonly place = (image: InlineImage): void => {
    const { core } = this;
    const buffer = core.buffers.active;
    const across = Math.ceil(image.width / image.cell.width);
    const down = Math.ceil(image.height / image.cell.height);
    const left = buffer.x;
    this.cellsLeft -= Math.min(across, core.cols) * down;
    const kept = this.cellsLeft >= 0 && this.keep(image);
    for (let row = 0; row < down; row++) {
      if (row > 0) core._inputHandler.lineFeed();
      const line = buffer.lines.get(buffer.ybase + buffer.y);
      if (kept && line) this.tagCells(line, new Tag(kept, left, row * across, across));
    }
  };

  /** Runs `paint` on cells that bear no tags, and gives what shows their images in a view. */
  paintWithout(buffer: ScreenBuffer, firstRow: number, paint: () => void): () => string {
    const cells = this.kept.length === 0 ? [] : this.taggedCells(buffer, firstRow);
    const flip = (): void => {
      for (const { line, column } of cells) setExtended(line, column, !isExtended(line, column));
    };
    flip();
    try {
      paint();
    } finally {
      flip();
    }
    return () => serialize(cells);
  }

  private keep(image: InlineImage): Kept {
    const entry = { image };
    this.kept.push({ entry: new WeakRef(entry), length: image.data.length });
    this.length += image.data.length;
    while (this.length > MAX_KEPT_LENGTH || this.kept.length > MAX_KEPT_IMAGES) {
      const oldest = this.kept.shift();
      this.length -= oldest?.length ?? 0;
      const evicted = oldest?.entry.deref();
      if (evicted) evicted.image = null;
    }
    return entry;
  }

  private tagCells(line: Line, tag: Tag): void {
    const attributes = this.core.buffers.active.getNullCell().extended.clone();
    attributes.payload = tag;
    const end = Math.min(tag.left + tag.tiles, this.core.cols);
    for (let column = tag.left; column < end; column++) {
      // A link or an underline has the place of the tag.
      if (isExtended(line, column) && !tagAt(line, column)) continue;
      line._extendedAttrs[column] = attributes;
      setExtended(line, column, true);
    }
  }

  private taggedCells(buffer: ScreenBuffer, firstRow: number): Tagged[] {
    const cells: Tagged[] = [];
    for (let row = firstRow; row < this.core.rows; row++) {
      const line = buffer.lines.get(buffer.ybase + row);
      if (!line) break;
      for (const column of Object.keys(line._extendedAttrs).map(Number)) {
        const tag = column < this.core.cols && tagAt(line, column);
        if (tag) cells.push({ line, row, column, tag });
      }
    }
    return cells;
  }
}

function isExtended({ _data: words }: Line, column: number): boolean {
  return ((words[column * CELL_WORDS + 2] ?? 0) & Bg.extended) !== 0;
}

function setExtended({ _data: words }: Line, column: number, isSet: boolean): void {
  const at = column * CELL_WORDS + 2;
  words[at] = ((words[at] ?? 0) & ~Bg.extended) | (isSet ? Bg.extended : 0);
}

function tagAt(line: Line, column: number): Tag | undefined {
  const payload = isExtended(line, column) && line._extendedAttrs[column]?.payload;
  return payload instanceof Tag ? payload : undefined;
}

function serialize(cells: Tagged[]): string {
  const images = new Map<InlineImage, TileRun[]>();
  for (const { row, column, tag } of cells) {
    const { image } = tag.kept;
    const offset = column - tag.left;
    // A cell that was pushed sideways no longer knows its part of the image.
    if (!image || offset < 0 || offset >= tag.tiles) continue;
    const runs = images.get(image) ?? [];
    images.set(image, runs);
    const tile = tag.firstTile + offset;
    const last = runs.at(-1);
    if (last?.row === row && last.column + last.count === column && last.tile + last.count === tile)
      last.count++;
    else runs.push({ row, column, tile, count: 1 });
  }
  return Array.from(images, ([image, runs]) => encodeTiles(image, runs)).join('');
}
