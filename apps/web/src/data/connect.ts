// The built page runs this module first, so that the socket opens while the rest of the page loads.
import { connectToProxy } from './socket.ts';

connectToProxy();
