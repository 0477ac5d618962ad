export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Without its type, since a comma in that would be taken for the start of the data. */
export const base64Of = async (blob: Blob): Promise<string> => (await dataUrlOf(blob.slice())).split(',')[1] ?? '';
