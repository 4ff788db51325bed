## Example programs.
