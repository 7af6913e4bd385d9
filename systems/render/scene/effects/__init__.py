"""What aircraft leave behind them: dust, smoke, tracers and a tow line."""
