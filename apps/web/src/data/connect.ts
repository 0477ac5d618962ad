// The build runs this ahead of the rest of the page.
import { connectToProxy } from './socket.ts';

connectToProxy();
