import { z } from 'zod';

// The content security policy forbids eval, which zod tries as soon as the first object schema is built.
z.config({ jitless: true });
