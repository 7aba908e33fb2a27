package org.langcrawl.cli.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.langcrawl.common.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Turns what a command throws into one line and an exit status. Only a fault of ours gets a stack trace. */
public final class ErrorHandler {
    private ErrorHandler() {}

    public static int usage(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        String help = command.getCommandSpec().qualifiedName() + " --help";
        // The message repeats the arguments, and a proxy's URL may hold a password.
        String message = String.valueOf(mistake.getMessage()).replaceAll("[^\\s'/=:]*:(?!//)\\S*@", "***@");
        return say(command, ExitCode.USAGE, message + ". See `" + help + "`.");
    }

    public static int failure(Exception thrown, CommandLine command, ParseResult parsed) throws Exception {
        Throwable cause = thrown instanceof UncheckedIOException ? thrown.getCause() : thrown;
        if (cause instanceof BadInputException) {
            return say(command, ExitCode.USAGE, String.valueOf(cause.getMessage()));
        } else if (cause instanceof NoSuchFileException missing) {
            return say(command, ExitCode.USAGE, missing.getFile() + ": no such file or folder. Check the path.");
        } else if (cause instanceof AccessDeniedException denied) {
            return say(command, ExitCode.USAGE, denied.getFile() + ": permission denied. Check its owner and mode.");
        } else if (cause instanceof FileSystemException file) {
            return say(command, ExitCode.USAGE, file.getMessage() + ". Check the path.");
        } else if (cause instanceof IOException) {
            return say(command, ExitCode.SOFTWARE, String.valueOf(cause.getMessage()));
        }
        throw thrown;
    }

    private static int say(CommandLine command, int status, String message) {
        new ConsoleListener(command.getErr()).message("langcrawl: " + message);
        return status;
    }
}
