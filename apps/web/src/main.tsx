import './data/language.ts';
import { createRoot } from 'react-dom/client';
import './data/connect.ts';
import { App } from './app/app.tsx';
import './theme.css';

if (!CSS.supports('field-sizing', 'content'))
  void import('./ui/field-sizing.ts').then(({ sizeTextAreas }) => sizeTextAreas());

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
