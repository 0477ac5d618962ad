type NumberArray = Uint8Array | Int32Array | Float64Array;

/** A growing list of numbers, zero where unset. A million rows as objects would take ten times the memory. */
export class Column {
  private values: NumberArray;

  constructor(private readonly Type: new (length: number) => NumberArray) {
    this.values = new Type(64);
  }

  get(index: number): number {
    return this.values[index] ?? 0;
  }

  set(index: number, value: number): void {
    if (index >= this.values.length) {
      const grown = new this.Type(Math.ceil(index * 1.5));
      grown.set(this.values);
      this.values = grown;
    }
    this.values[index] = value;
  }
}
