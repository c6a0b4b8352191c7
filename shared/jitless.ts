import { z } from 'zod';

// Import it before any schema is made. zod would compile each with `eval`, which slows a launch,
// and which the page's policy forbids.
z.config({ jitless: true });
