/** A failure that is not the fault of what was asked, so that trying again may help. */
export class Outage extends Error {
  isOutage = true;
}
