// A seeded source of whole numbers below a bound.
export const seededBelow = (seed) => (bound) => (seed = (seed * 48271) % 2147483647) % bound;
