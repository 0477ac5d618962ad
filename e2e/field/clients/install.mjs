// The Python SDKs. The TypeScript ones come with the checkout.
import '../python/install.mjs';
