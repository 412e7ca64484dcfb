#nullable enable
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace AreaTriggers.Editor
{
    /// <summary>Names the Web settings that would otherwise show only as a linker error, or as a player that halts.</summary>
    internal sealed class WebBuildCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            if (report.summary.platform != BuildTarget.WebGL)
            {
                return;
            }

            if (PlayerSettings.WebGL.exceptionSupport == WebGLExceptionSupport.None)
            {
                Debug.LogWarning(
                    Complaint.Prefix + "Enable Exceptions is None, so a bad outline or a handler that throws will halt the "
                    + "player. Choose another value in the Web player's Publishing Settings.");
            }
            if (PlayerSettings.WebGL.threadsSupport)
            {
                throw new BuildFailedException(
                    Complaint.Prefix + "The Web library cannot be linked with native multithreading. Turn off Enable Native "
                    + "C/C++ Multithreading (PlayerSettings.WebGL.threadsSupport) in the Web player's settings.");
            }
        }
    }
}
