import { useState } from 'react';

const SHORT = 140;

export function Description({ text }: { text: string }) {
  const [whole, setWhole] = useState(false);
  const isLong = text.length > SHORT + 30;
  return (
    <p className={`text-xs wrap-anywhere ${whole ? 'whitespace-pre-wrap' : ''}`}>
      {isLong && !whole ? `${text.slice(0, SHORT)}…` : text}{' '}
      {isLong && (
        <button type="button" className="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? 'less' : 'more'}
        </button>
      )}
    </p>
  );
}
