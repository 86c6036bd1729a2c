# shellcheck shell=sh
exec "$NINEFOLD" solve -s naive --seed "$NINEFOLD_SEED" --layout "$NINEFOLD_LAYOUT"
