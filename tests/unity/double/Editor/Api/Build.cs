using System;
using UnityEditor.Build.Reporting;

namespace UnityEditor
{
    public enum BuildTarget
    {
        WebGL = 20,
        StandaloneLinux64 = 24,
    }

    public enum WebGLExceptionSupport
    {
        None = 0,
        ExplicitlyThrownExceptionsOnly = 1,
        FullWithoutStacktrace = 2,
    }

    public sealed class PlayerSettings
    {
        private PlayerSettings()
        {
        }

        public sealed class WebGL
        {
            public static WebGLExceptionSupport exceptionSupport { get; set; }

            public static bool threadsSupport { get; set; }
        }
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message)
        {
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary
    {
        public BuildTarget platform { get; internal set; }
    }

    public sealed class BuildReport
    {
        internal BuildReport(BuildTarget platform) => summary = new BuildSummary { platform = platform };

        public BuildSummary summary { get; }
    }
}
