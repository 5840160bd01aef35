// Everyday work on a frame. frames.py does the same with pandas, on the same numbers.
import { DataFrame, np, range } from "../../../lib";
import type { Prepare } from "../job";

const CUSTOMERS = 10_000;

function orders(n: number): DataFrame {
  np.random.seed(0);
  return new DataFrame({
    customer: np.random.randint(0, CUSTOMERS, n),
    town: Array.from(np.random.randint(0, 50, n), (k) => `town ${k}`),
    price: np.random.rand(n),
    weight: np.random.randn(n),
  });
}

export const filter: Prepare<number> = (n) => {
  const frame = orders(n);
  return () => {
    const parts = range(10).map((k) =>
      frame.query(
        frame
          .column("price")
          .gt(k / 10)
          .and(frame.column("weight").lt(1)),
      ),
    );
    return () => parts[5].column("weight").mean();
  };
};

export const group: Prepare<number> = (n) => {
  const frame = orders(n);
  return () => {
    const means = ["town", "customer"].map((key) => frame.groupby(key).column("price").mean());
    return () => means[0].max() + means[1].max();
  };
};

export const sort: Prepare<number> = (n) => {
  const frame = orders(n);
  return () => {
    const ordered = frame.sortValues("price");
    return () => ordered.column("weight").iat(0);
  };
};

export const merge: Prepare<number> = (n) => {
  const frame = orders(n);
  const customers = new DataFrame({
    customer: np.random.permutation(CUSTOMERS),
    age: np.random.rand(CUSTOMERS),
  });
  return () => {
    const joined = frame.merge(customers, { on: "customer" });
    return () => joined.column("age").mean();
  };
};
