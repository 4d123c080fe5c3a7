"""The compiled data, behind typed readers and writers. No other part knows its SQL."""
