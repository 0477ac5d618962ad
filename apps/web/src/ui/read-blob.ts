export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** `slice` drops the media type, because a comma in it would look like the start of the data. */
export const base64Of = async (blob: Blob): Promise<string> => (await dataUrlOf(blob.slice())).split(',')[1] ?? '';
