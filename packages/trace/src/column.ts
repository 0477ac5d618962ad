type NumberArray = Uint8Array | Int32Array | Float64Array;

const PAGE_LENGTH = 4096;

/**
 * A growing list of numbers, zero where unset. A million rows as objects would take ten times the memory. It grows by
 * pages, because a copy to a larger array would leave the old one in memory until the next full collection.
 */
export class Column {
  private readonly pages: (NumberArray | undefined)[] = [];

  constructor(private readonly Type: new (length: number) => NumberArray) {}

  get(index: number): number {
    return this.pages[Math.floor(index / PAGE_LENGTH)]?.[index % PAGE_LENGTH] ?? 0;
  }

  set(index: number, value: number): void {
    const page = Math.floor(index / PAGE_LENGTH);
    this.pages[page] ??= new this.Type(PAGE_LENGTH);
    this.pages[page][index % PAGE_LENGTH] = value;
  }
}
