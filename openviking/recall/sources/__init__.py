"""The places that a reader takes cards from. Each gives only what that reader may see."""
