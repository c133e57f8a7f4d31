"""Every error that this library raises. All derive from `SafeDsError`."""


class SafeDsError(Exception):
    """The root of all errors of this library."""


class ArgumentTypeError(SafeDsError, TypeError):
    """An argument is the wrong kind of object."""


class ArgumentValueError(SafeDsError, ValueError):
    """An argument is the right kind of object, but its value cannot be used."""


class OutOfBoundsError(ArgumentValueError):
    """A number is outside its allowed range."""


class LengthMismatchError(SafeDsError, ValueError):
    """Things that must have the same length do not."""


class LimitExceededError(SafeDsError, ValueError):
    """The input is past a stated limit, beyond which time or memory would run out."""


class IndexOutOfBoundsError(SafeDsError, IndexError):
    """There is no row at an index."""


class ImmutableError(SafeDsError, AttributeError):
    """An attribute of an immutable object was assigned to."""


class MissingDependencyError(SafeDsError, ImportError):
    """A feature needs an optional package that is not installed."""


class ColumnNotFoundError(SafeDsError, IndexError):
    """No column has the given name."""


class ColumnTypeError(SafeDsError, TypeError):
    """A column or value has a type that the operation cannot use."""


class NonNumericColumnError(ColumnTypeError):
    """An operation that needs numbers was given a column of something else."""


class DuplicateColumnError(SafeDsError, ValueError):
    """Two columns would have the same name."""


class SchemaError(SafeDsError, TypeError):
    """Tables that must have the same columns do not."""


class MissingValuesError(SafeDsError, ValueError):
    """An operation cannot work with missing values."""


class MissingValuesColumnError(MissingValuesError):
    """A feature column has missing values."""


class LazyComputationError(SafeDsError, RuntimeError):
    """A cell expression cannot be computed."""


class FileExtensionError(SafeDsError, ValueError):
    """A path has the extension of another format."""


class FileFormatError(SafeDsError, ValueError):
    """A file's content cannot be read as the expected format."""


class NotFittedError(SafeDsError, RuntimeError):
    """A model or transformer was used before it was fitted."""


class NotInvertibleError(SafeDsError, TypeError):
    """A transformation cannot be undone."""


class ValueNotPresentWhenFittedError(SafeDsError, ValueError):
    """Safe-DS's error for a value that an encoder did not see during fitting, for programs that catch it.

    It is never raised here: such a value gets no category, and an `UnseenValueWarning`.
    """


class DatasetMissesDataError(SafeDsError, ValueError):
    """There are no rows, or too few, to work with."""


class DatasetMissesFeaturesError(SafeDsError, ValueError):
    """New rows lack a column that the model was fitted on."""


class PlainTableError(SafeDsError, TypeError):
    """A table was given where a dataset with a target is needed."""


class LabelError(SafeDsError, ValueError):
    """The labels, or the positive class, do not fit the question asked."""


class LabelTypeError(LabelError, ColumnTypeError):
    """Labels that must be compared have types that cannot be."""


class EmptyChoiceError(SafeDsError, ValueError):
    """A `Choice` has no values."""


class FittingWithChoiceError(SafeDsError):
    """A model that still has a `Choice` was used as if it were one model."""


class FittingWithoutChoiceError(SafeDsError):
    """A search was started on a model that has no `Choice`."""


class LearningError(SafeDsError):
    """A model could not be fitted."""


class PredictionError(SafeDsError):
    """A model could not predict."""


class WorkerError(SafeDsError, RuntimeError):
    """A process that did part of the work died."""


class PersistenceError(SafeDsError):
    """A model or transformer cannot be saved, or a saved one cannot be loaded."""
