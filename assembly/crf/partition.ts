import { Chain } from "./chain";
import { ForwardBackward } from "./forward-backward";
import { LogForwardBackward } from "./log-forward-backward";

/** log Z of Yang and Mitchell's Equation 1. */
export function logPartition(chain: Chain): f64 {
  const tables = new ForwardBackward(chain);
  return tables.accurate ? tables.logPartition : new LogForwardBackward(chain).logPartition;
}
