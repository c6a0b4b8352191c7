import { z } from 'zod';

// Before any schema is made: zod would probe for `eval`, which the page's policy forbids.
z.config({ jitless: true });
